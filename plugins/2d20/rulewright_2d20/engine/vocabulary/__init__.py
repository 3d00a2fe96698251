"""What packs and the engine agree on: events, facts, verbs and the fields of entries."""
