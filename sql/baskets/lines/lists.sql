{% from "baskets/lines/fields.sql" import fields %}
select {{ db.filter(fields(shape.sep, shape.skip_fields), "item", "item <> ''") }} as items
from {{ lines | nest(0) }} as lines
