"""Architecture decision records, in the templates and markups that teams use. `record.read` is the way in."""
