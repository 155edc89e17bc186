"""Readthrough shows how a text is read. The names in `__init__.pyi` are public; every submodule is internal."""

import lazy_loader

# Each loads when first used, so that printing the help or a text does not pay for the rest.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
