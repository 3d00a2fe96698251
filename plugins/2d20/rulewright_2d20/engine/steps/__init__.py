"""The steps that procedures share, such as a skill roll, a damage roll and Soak."""
