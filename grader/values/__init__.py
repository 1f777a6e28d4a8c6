"""Python values as tagged JSON: encoded in the worker; decoded, compared and shown outside."""
