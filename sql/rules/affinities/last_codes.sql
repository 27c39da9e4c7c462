select segment, max({{ db.element("codes", 1) }}) as last_code from {{ sets }} group by segment
