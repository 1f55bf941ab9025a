"""The error of an estimator that was not fitted."""

from sklearn import exceptions

from rolealign.errors import RoleAlignError


class NotFittedError(RoleAlignError, exceptions.NotFittedError):  # type: ignore[misc]
    """A model was used before `fit`. This is both a `RoleAlignError` and scikit-learn's `NotFittedError`.

    Examples:
        >>> from rolealign import linking
        >>> try:
        ...     linking.Sprolim().profiles()
        ... except linking.NotFittedError as error:
        ...     print(error)
        this Sprolim has not been fitted; call fit(corpus) or Sprolim.open(path)
    """
