{# Points in time, free of the session's time zone. DuckDB's file says what the names mean. #}

{% set zoned_types = ("TIMESTAMP",) %}
{% set zoned, zoneless = "timestamp_ltz", "timestamp_ntz" %}

{% macro moment(value, has_offset) %}if(typeof({{ value }}) = 'timestamp' or {{ has_offset }}, try_cast({{ value }} as timestamp_ltz), try_cast(cast(try_cast({{ value }} as timestamp_ntz) as string) || 'Z' as timestamp_ltz)){% endmacro %}
{% macro moment_at(text) %}cast(cast(cast({{ text | literal }} as timestamp_ntz) as string) || 'Z' as timestamp_ltz){% endmacro %}
{# By arithmetic: a cast would pass through local time, in which an hour a year comes twice. #}
{% macro moment_text(moment) %}cast(timestamp_ntz '1970-01-01 00:00:00' + unix_micros({{ moment }}) * interval '0.000001' second as string){% endmacro %}

{% macro utc_text(value, type) %}{{ moment_text(value) }} || '+00'{% endmacro %}

{% macro parsed(text, layout) %}{% set letters = {"d": "d", "m": "M", "b": "MMM", "B": "MMMM", "Y": "yyyy", "y": "yy", "H": "H", "I": "h", "M": "mm", "S": "ss", "p": "a"} %}{% set pattern %}{% for part in layout.split("%")[1:] %}{{ letters[part[0]] }}{{ part[1:] }}{% endfor %}{% endset %}case when try_to_timestamp(cast({{ text }} as string), {{ pattern | literal }}) is not null then to_timestamp_ntz(cast({{ text }} as string), {{ pattern | literal }}) end{% endmacro %}
