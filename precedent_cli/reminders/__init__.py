"""Brings a decision up at the moment that it matters: at a prompt, a plan or an edit."""
