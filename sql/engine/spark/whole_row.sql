struct(result.*)
