"""gojun finds Japanese sentences with hard-to-read word order, and offers a better one."""
