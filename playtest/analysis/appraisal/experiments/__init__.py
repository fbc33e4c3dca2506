"""The games behind `pt.appraise`, as workers play them. Nothing here loads pandas or charts."""
