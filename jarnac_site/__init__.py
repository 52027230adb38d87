# The first number rises when stored data changes format, the second with new features, the third with fixes.
__version__ = "3.0.0"
