select min({{ key }}), max({{ key }})
from (
    {{ entries | nest }}
) as entries
