"""The one judge: what is on record for or against an option, and the words in which that is said."""
