"""The pure stages that turn parsed packs into a ruleset."""
