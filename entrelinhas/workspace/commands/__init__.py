"""The workspace's methods by subject. A command of two words joins them with an underscore."""
