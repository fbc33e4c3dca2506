"""`pt.review`: what happened in whole records, as a bot sees it."""
