cast(null as int)
