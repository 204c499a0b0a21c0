"""The model for languages other than English, which learns from the English one."""
