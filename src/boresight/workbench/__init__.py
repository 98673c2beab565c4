"""The workbench: one page in the browser that puts its questions to the library.

The page holds the user's work and sends it with each question, so the server keeps only caches.
"""
