"""What runs in the browser, on Pyodide. It imports nothing but the session and what lies below."""
