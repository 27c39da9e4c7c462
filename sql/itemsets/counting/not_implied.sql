select id, parent, sibling, item from {{ candidates }} where not is_implied
