select coalesce(max({{ db.element("codes", 1) }}), 1) from {{ wanted }}
