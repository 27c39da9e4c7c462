select segment, cast(value as string), code from {{ dictionary }}
