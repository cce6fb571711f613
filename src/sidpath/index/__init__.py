"""The SIDs of a catalogue, as a trie."""
