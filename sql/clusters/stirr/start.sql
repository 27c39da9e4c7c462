-- The first weights: equal in the principal basin, and scattered in the others.
-- One row: (value, attribute, w1, w2, ...), a weight for each basin.
select
    value,
    attribute,
    1 / sqrt(domain_size) as w1{% for basin in basins[1:] %},
    {{ db.uniform("value", seed * 1000 + basin) }} - 0.5 as w{{ basin }}{% endfor %}

from {{ domains }}
