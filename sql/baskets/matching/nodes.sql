select id, parent, item from {{ tree }} where depth = {{ depth }}{{ " and is_wanted" if are_leaves else "" }}
