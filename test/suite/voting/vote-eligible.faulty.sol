pragma solidity >=0.6.0 <0.8.0;

contract Referendum {
    enum Status { Unknown, Registered, Voted }

    address public registrar = msg.sender;
    mapping(address => Status) public status;
    uint256 public registered;
    uint256 public yes;
    uint256 public no;

    function register(address citizen) external {
        require(msg.sender == registrar, "registrar only");
        require(status[citizen] == Status.Unknown, "known");
        status[citizen] = Status.Registered;
        registered++;
    }

    function vote(bool answer) external {
        require(status[msg.sender] != Status.Voted, "refused");
        status[msg.sender] = Status.Voted;
        if (answer) yes++;
        else no++;
    }
}
