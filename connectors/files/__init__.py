"""Reads the files that survey tools, forums and chats export."""
