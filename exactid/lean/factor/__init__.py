"""The exporters for minimum trace factor analysis. Their Lean source is in the library's folders `Factor`."""
