select
    id, itemsets.segment, item, parent_count, count,
    {{ db.descending("concat(codes, %s)" % db.list("cast(anchor as int)")) }} as codes
from {{ itemsets }} as itemsets
join {{ anchors }} as anchors on anchors.segment = itemsets.segment
