-- Each line that is not blank, with a line break between its tidied fields.
with split as (
{% for file in files %}
{% with name = "the file", path = file.path, separator = sep, skipped = skip, may_span_lines = false %}
    {%+ filter nest %}{% include "text_fields.sql" %}{% endfilter %}

{% endwith %}
{% if not loop.last %}
    union all
{% endif %}
{% endfor %}
),

tidied as (
    select {{ "place, " if placed else "" }}array_join(transform(fields, field -> {{ db.tidy("field") }}), chr(10), '') as line from split
)

select {{ "place + 1 - %d as place, " % skip if placed else "" }}line from tidied where line rlike '[^\\n]' and line not rlike '^sep=.?\\n?$'
