"""The pages about two annotations of one text: a score, the annotators' agreement, and what changed."""
