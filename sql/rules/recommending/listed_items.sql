select distinct cast(item as string) as basket, item from {{ rows | nest(0) }} as taxonomy where item is not null
