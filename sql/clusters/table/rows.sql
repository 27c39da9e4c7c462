-- The only scan of the source: every later step reads this copy, so all counts agree.
{{ source.select }}
