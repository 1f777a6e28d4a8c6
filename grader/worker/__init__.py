"""The process that runs a student's code. It imports only the standard library.

It is sent code and inputs, and replies with values. It never holds an expected value
or a verdict, so code that takes it over can only claim a value, which is still compared.
"""
