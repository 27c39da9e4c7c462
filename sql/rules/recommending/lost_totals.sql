select 1 from {{ saved }}{{ " group by " ~ segment.values() | join(", ") if segment else "" }} having count({{ items }}) <> 1 limit 1
