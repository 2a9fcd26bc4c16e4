pragma solidity >=0.7.0 <0.9.0;

contract PiggyBank {
    mapping(address => uint256) public savings;

    function save() external payable {
        savings[msg.sender] += msg.value;
    }

    function empty() external {
        uint256 amount = savings[msg.sender];
        (bool sent, ) = msg.sender.call{value: amount}("");
        require(sent);
        savings[msg.sender] = 0;
    }
}
