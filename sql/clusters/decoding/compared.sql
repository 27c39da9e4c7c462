{# A column as a predicate compares it with text. #}
{{ db.exact(column) if how == "exact" else "cast(%s as string)" % column if how == "text" else column }}
