(
    with split as (
{% for file in files %}
{% with name = "the file", path = file.path, separator = sep, skipped = skip, may_span_lines = false %}
        {%+ filter nest(2) %}{% include "text_fields.sql" %}{% endfilter %}

{% endwith %}
        {{ "union all" if not loop.last else "" }}
{% endfor %}
    ),

    tidied as (
        select array_compact(transform(fields, field -> {{ db.tidy("field") }})) as items from split
    )

    select items from tidied where array_size(items) > 0
) as lines
