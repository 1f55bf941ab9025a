"""The Semantic Proto-Role Linking Model of White et al.: its likelihood, its solvers and its estimator."""
