' Giving up a recalculation: after Esc, or when Python will not start.
Option Explicit
Option Private Module

Private Const USER_INTERRUPT As Long = 18
Private Const RPC_E_CALL_CANCELED As Long = &H80010002

' Calls less than this many seconds apart are taken for one recalculation.
Private Const QUIET_SECONDS As Double = 2

Private abandoned As Boolean
Private lastCall As Double
Private shownError As Long

' The cells still to come get this error value at once, and the next recalculation starts afresh.
Public Sub AbandonRecalculation(ByVal errorCode As Long)
    abandoned = True
    shownError = errorCode
    lastCall = Timer
End Sub

Public Function IsAbandoned() As Boolean
    If abandoned Then
        ' Abs, because Timer starts again at midnight.
        abandoned = Abs(Timer - lastCall) < QUIET_SECONDS
        lastCall = Timer
    End If
    IsAbandoned = abandoned
End Function

Public Function AbandonedValue() As Variant
    AbandonedValue = CVErr(shownError)
End Function

Public Function IsEsc(ByVal errorNumber As Long) As Boolean
    IsEsc = errorNumber = USER_INTERRUPT Or errorNumber = RPC_E_CALL_CANCELED
End Function

' For a handler that expects some other error.
Public Sub PassOnEsc(ByVal errorNumber As Long)
    If IsEsc(errorNumber) Then Err.Raise USER_INTERRUPT
End Sub

' Makes Esc an error that we can handle, where VBA would offer to debug or end the add-in.
' False if there was nothing to change, as when a macro has made its own choice.
Public Function TrapEsc() As Boolean
    On Error GoTo Refused
    If Application.EnableCancelKey <> xlInterrupt Then Exit Function
    Application.EnableCancelKey = xlErrorHandler
    TrapEsc = True
    Exit Function
Refused:
    PassOnEsc Err.Number
End Function

Public Sub ReleaseEsc()
    Application.EnableCancelKey = xlInterrupt
End Sub
