"""Table declarations to CSV and JSON files, and the datapackage.json that lists them."""
