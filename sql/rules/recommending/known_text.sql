select cast(known as string) from {{ matches }} where known is not null
