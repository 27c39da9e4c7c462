select value from {{ matches }} where known is not null
