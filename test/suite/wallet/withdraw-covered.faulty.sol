pragma solidity >=0.7.0 <0.9.0;

contract HouseholdFund {
    mapping(address => bool) public isMember;

    event Received(address from, uint256 amount);

    modifier members() {
        require(isMember[msg.sender], "members only");
        _;
    }

    constructor() {
        isMember[msg.sender] = true;
    }

    receive() external payable {
        emit Received(msg.sender, msg.value);
    }

    function admit(address person) external members {
        isMember[person] = true;
    }

    function spend(address payable to, uint256 amount) external members {
        to.transfer(amount);
    }

    function spendAll(address payable to) external {
        to.transfer(address(this).balance);
    }
}
