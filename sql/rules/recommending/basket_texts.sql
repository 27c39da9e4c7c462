select basket, cast(item as string) from {{ entries.rows | nest(0) }} as entries where item is not null
