select path from binaryFile.{{ pattern | identifier }}
