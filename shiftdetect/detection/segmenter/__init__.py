"""The language of each word: window, shortlist, features, network, decode."""
