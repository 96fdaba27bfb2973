"""Characters, sentences, words and languages."""
