"""Does an agent start a new project the way that a real person would have?"""
