"""Translations, as gettext catalogues. Babel is imported only once a catalogue is needed."""
