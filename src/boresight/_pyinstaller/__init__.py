"""Tells PyInstaller, through an entry point, what a frozen game needs beside the code."""

from pathlib import Path


def hook_folders() -> list[str]:
    return [str(Path(__file__).parent)]
