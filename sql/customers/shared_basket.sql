select concat(
    'The basket with '{% for alias, name in keys.items() %}, {{ ((", " if not loop.first else "") ~ name ~ "=") | literal }}, cast({{ alias }} as string){% endfor %},
    ' has more than one customer, such as ', cast(customer as string), ' and ', cast(other_customer as string),
    {{ ("; correct its rows, or add the customer's column to " ~ option("basket") ~ ".") | literal }}
) as problem
from {{ baskets }}
where other_customer is not null
order by {{ keys | join(", ") }}, segment
limit 1
