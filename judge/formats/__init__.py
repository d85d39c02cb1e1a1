"""Problems from and to other judges' formats."""
