-- The dictionary of the items in some itemsets.
select dictionary.*
from {{ dictionary }} as dictionary
semi join (select distinct segment, code from (select segment, {{ db.explode("codes") }} as code from {{ wanted }}) as entries) as used
    on used.segment = dictionary.segment and used.code = dictionary.code
