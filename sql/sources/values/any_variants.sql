{% from "sources/values/plain.sql" import has_variants %}
select count(*) > 0
from (
    {{ values.sql | nest }}
) as listed
where {{ has_variants("value") }}
