"""What the analyses share: resampling, folds, F1, verdicts, and the `Result` that each of them returns."""
