{# Points in time, free of the session's time zone and calendar. A time without a zone is in UTC. #}

{# Each type that has a zone is shown and cast in the session's. #}
{% set zoned_types = ("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS") %}
{% set zoned, zoneless = "timestamptz", "timestamp" %}

{# Any value as a moment, which compares with other moments; NULL if it is no time. #}
{% macro moment(value, has_offset) %}coalesce(case when typeof({{ value }}) in ('{{ zoned_types | join("', '") }}') or {{ has_offset }} then make_timestamp(epoch_us(try_cast({{ value }} as timestamptz))) end, try_cast({{ value }} as timestamp)){% endmacro %}
{% macro moment_at(text) %}cast({{ text | literal }} as timestamp){% endmacro %}
{% macro moment_text(moment) %}cast({{ moment }} as string){% endmacro %}

{# A value of a zoned type as text. Infinity has no epoch. #}
{% macro utc_text(value, type) %}coalesce(cast({{ ("make_timestamp_ns(epoch_ns(%s))" if type == "TIMESTAMPTZ_NS" else "make_timestamp(epoch_us(%s))") % value }} as string) || '+00', cast({{ value }} as string)){% endmacro %}

{# Text in one of strptime's layouts, as a time without a zone; NULL if it does not fit.
   strptime would take 24 for the year 24, even where it is told to expect four digits. #}
{% macro parsed(text, layout) %}nullif(greatest(try_strptime(cast({{ text }} as string), {{ layout | literal }}), timestamp '1000-01-01'), timestamp '1000-01-01'){% endmacro %}
